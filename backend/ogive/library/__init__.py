"""The Python API, which `ogive` exports."""
