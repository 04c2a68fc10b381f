"""Reading documents: WARC files, CC-NEWS, a page's prose, and WikiSplit."""
