"""Storage, downloads, archives, and finding and reading tables."""
