"""The stages that turn an upload into records."""
