"""Platform-neutral messages and the outbox."""
