package dev.fluxion.samples.nist;

/** The problems that have a model in {@link Curves}. */
enum Problem {
  BENNETT5("Bennett5", 3),
  CHWIRUT2("Chwirut2", 3),
  ECKERLE4("Eckerle4", 3),
  ENSO("ENSO", 9),
  GAUSS1("Gauss1", 8),
  HAHN1("Hahn1", 7),
  MGH09("MGH09", 4),
  MISRA1A("Misra1a", 2),
  RAT43("Rat43", 4),
  THURBER("Thurber", 7);

  final String title;
  final int parameters;

  Problem(String title, int parameters) {
    this.title = title;
    this.parameters = parameters;
  }

  String fileName() {
    return title + ".dat";
  }
}
