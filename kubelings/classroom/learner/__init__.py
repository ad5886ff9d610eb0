"""The learner's side: joining a class, queueing reports and hearing the instructor."""
