"""The commands of the library. Each imports its work lazily, to keep --help quick."""
