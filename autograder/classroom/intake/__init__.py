"""Reading what comes in: the download, the roster and what people have decided."""
