kubectl delete deployment invoices
