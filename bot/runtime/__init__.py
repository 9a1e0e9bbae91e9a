"""Tasks, locks, the scheduler, rate limits, process pools and file decoding."""
