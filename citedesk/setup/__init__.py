"""Making a pack from an office's own files, and checking one."""
