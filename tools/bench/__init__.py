"""The benchmark. `python -m bench --help`, with this folder's parent on the path, lists its sections."""
