name: loopsim
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  journeys:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: npm run build
      - run: npx loopsim test --markdown loopsim.md --junit loopsim.xml --reports reports
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('loopsim.md') != '' }}
        run: cat loopsim.md >> "$GITHUB_STEP_SUMMARY"
      - name: Comment on the pull request
        # A fork's pull request has no right to comment.
        if: ${{ !cancelled() && hashFiles('loopsim.md') != '' && !github.event.pull_request.head.repo.fork }}
        run: gh pr comment "$NUMBER" --body-file loopsim.md --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: loopsim
          path: |
            reports
            loopsim.xml
