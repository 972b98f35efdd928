"""The public calls. Each reads its arguments once, hands them to the packages below, and returns a result."""
