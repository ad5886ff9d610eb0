"""The instructor's side: the class server, its database and its board."""
