"""Making the rows of each dataset from documents and tables."""
