"""Build Pillow from source for the page's Python, for machines that cannot reach Pyodide's distribution."""
