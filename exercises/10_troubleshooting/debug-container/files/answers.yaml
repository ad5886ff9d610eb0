# The port on which ledger listens.
port:

# The code on its status page, which begins with E.
fault:
