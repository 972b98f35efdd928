"""Results as pictures, tables for a paper, reports and notebook displays."""
