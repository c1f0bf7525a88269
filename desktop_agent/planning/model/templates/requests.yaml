plan: Write the plan.
rest: Write the steps that remain. They take the place of those still to do.
mend: >-
  Write the steps that remain, another way; they take the place of the failed step and those after it. Do not do again
  what has been changed. Add "lesson": what went wrong in this program, and what to do instead.
correct: "Your last reply could not be used: $problem Reply with the JSON object alone."
marks: A mark such as [hidden 1] stands for a password. Give the mark as it is; the password arrives.
