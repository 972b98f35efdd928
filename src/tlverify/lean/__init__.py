"""Writes a certificate's claims as a theorem for Lean. Nothing here is trusted: Lean checks what it writes."""
