format: jb-book
root: book/index
parts:
  - caption: Foundations
    numbered: 1
    chapters:
      - file: book/foundations/forecasts
      - file: book/foundations/data
      - file: book/foundations/scoring
  - caption: The value of a serve
    numbered: 1
    chapters:
      - file: book/serve/landing
      - file: book/serve/glm
      - file: book/serve/strength
      - file: book/serve/players
      - file: book/serve/aim
  - caption: Ratings
    numbered: 1
    chapters:
      - file: book/ratings/elo
      - file: book/ratings/extensions
      - file: book/ratings/glicko2
      - file: book/ratings/skill
  - caption: Classifiers
    numbered: 1
    chapters:
      - file: book/classifiers/features
      - file: book/classifiers/network
      - file: book/classifiers/boosting
      - file: book/classifiers/walk-forward
      - file: book/classifiers/calibration
  - caption: The market
    numbered: 1
    chapters:
      - file: book/market/judge
      - file: book/market/betting
  - caption: Forecasting
    numbered: 1
    chapters:
      - file: book/forecasting/scorelines
      - file: book/forecasting/service
  - caption: Conclusion
    chapters:
      - file: book/conclusion
  - caption: Appendices
    chapters:
      - file: book/appendix/primer
      - file: book/appendix/glossary
      - file: book/appendix/notation
      - file: book/appendix/api
      - file: book/appendix/instructors
        sections:
          - file: book/appendix/instructors-plans
          - file: book/appendix/instructors-misconceptions
          - file: book/appendix/instructors-projects
          - file: book/appendix/instructors-answers
          - file: book/appendix/instructors-hub
      - file: book/appendix/credits
      - file: book/appendix/bibliography
