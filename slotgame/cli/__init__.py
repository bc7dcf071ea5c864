"""What commands share, and those of the core. Their imports are lazy, so `--help` is quick."""
