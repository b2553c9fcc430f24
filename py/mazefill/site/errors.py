"""The error of building and serving."""


class SiteError(RuntimeError):
    """The site cannot be built or served. The message says why, and what to do."""
