"""The embedded auditor, which parses statements and checks them against an inventory."""
