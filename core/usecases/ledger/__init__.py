"""Working with a shot's ledger: fixes, notes and approvals, and the artist's and the lead's views of them."""
