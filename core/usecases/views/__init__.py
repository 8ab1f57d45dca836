"""What the window and the command line show of the ledger, read in one go and ready to lay out."""
