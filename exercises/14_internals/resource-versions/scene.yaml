call: edit_as_a_colleague
