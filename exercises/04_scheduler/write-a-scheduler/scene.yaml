call: deal
