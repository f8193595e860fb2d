# Merge into the server's repos.yaml, and put tfclash on the server's PATH.
repos:
  - id: /.*/
    workflow: tfclash

workflows:
  tfclash:
    plan:
      steps:
        - init
        - plan
        - show # saves the plan's JSON as $SHOWFILE
        # Without the plan file, `atlantis apply` has nothing to apply.
        - run: tfclash check "$SHOWFILE" || { rm -f "$PLANFILE"; exit 1; }
