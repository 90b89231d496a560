"""Parts of the HTTP service that api.py puts together."""
