"""From pixels to mazes: read a picture in several ways, compare the routes, and decide. Begin with `picture.py`."""
