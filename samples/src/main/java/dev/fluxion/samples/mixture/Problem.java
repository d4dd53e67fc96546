package dev.fluxion.samples.mixture;

/**
 * Everything that a fit needs, which is what an ADBench file holds.
 *
 * @param start the first guess
 * @param points the data, one point a row
 * @param gamma the scale of the Wishart prior: a larger one favours wider components
 * @param m the prior's degrees of freedom beyond one more than the dimension
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Problem(Mixture start, double[][] points, double gamma, double m) {}
