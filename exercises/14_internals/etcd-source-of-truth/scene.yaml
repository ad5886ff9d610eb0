call: write_history
