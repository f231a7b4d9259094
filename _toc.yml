format: jb-book
root: book/welcome
parts:
  - caption: The way in
    chapters:
      - file: notebooks/00-fitting-is-not-predicting
  - caption: Evidence
    chapters:
      - file: notebooks/01-is-this-coin-fair
      - file: notebooks/02-choosing-among-many-models
      - file: notebooks/03-occams-razor
  - caption: Prediction
    chapters:
      - file: notebooks/04-three-polynomials
      - file: notebooks/05-evidence-and-cross-validation
      - file: notebooks/06-information-criteria
      - file: notebooks/07-one-point-left-out
  - caption: Effect sizes
    chapters:
      - file: notebooks/08-rope
  - caption: Practice
    chapters:
      - file: notebooks/09-when-loo-misleads
      - file: notebooks/10-averaging
      - file: notebooks/11-computing-the-evidence
      - file: notebooks/12-your-own-data
  - caption: Beyond one curve
    chapters:
      - file: notebooks/13-which-predictors
      - file: notebooks/14-do-the-groups-differ
      - file: notebooks/15-does-the-model-fit
      - file: notebooks/16-groups-and-time
  - caption: In a class
    chapters:
      - file: book/progress
      - file: book/homework
      - file: book/gradebook
  - caption: Look it up
    chapters:
      - file: book/glossary
      - file: notebooks/mathematics
      - file: notebooks/loo-in-arviz
      - file: book/arviz-1
      - file: book/teaching
      - file: book/your-own-explorer
      - file: book/your-own-course
      - file: book/api
      - file: book/references
