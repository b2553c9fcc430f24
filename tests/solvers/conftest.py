from sizes import any_size  # noqa: F401
