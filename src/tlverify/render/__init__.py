"""Pictures, reports, tables and plots."""
