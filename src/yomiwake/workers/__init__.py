"""Worker processes, for the command line and the service. The Python API starts none."""
