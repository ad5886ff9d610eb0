# Which namespace is pod ledger in?
ledger:
