task: |
  N stands for a number of a question. Is it the "whole" of what is claimed for, an amount that is "repeated", the
  writer's "working week", or something "other"?
