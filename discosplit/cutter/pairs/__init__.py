"""Two sentences that an adverbial links, and the ways to fuse them."""
