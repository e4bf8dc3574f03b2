"""Places a commentary's deliveries in scanned video."""
