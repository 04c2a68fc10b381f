"""CC-NEWS, WARC files, extraction and mining."""
