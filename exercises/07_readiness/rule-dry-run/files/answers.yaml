# How many nodes would the rule have tainted, as it was first written?
tainted:

# Which of those nodes reports no fault?
innocent:
