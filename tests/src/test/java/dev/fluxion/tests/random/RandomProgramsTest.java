package dev.fluxion.tests.random;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomProgramsTest {
  static final int SEEDS = 300;

  /** Programs with objects take long to compile, so the two modes divide the seeds between them. */
  private static final int SHARE = SEEDS / 2;

  @ParameterizedTest
  @EnumSource(names = {"OPTIMISED", "UNOPTIMISED"})
  void reverseForwardAndFiniteDifferencesAgree(Mode mode) {
    Campaign campaign = new Campaign(List.of(mode));
    long first = mode == Mode.OPTIMISED ? SHARE : 0;
    campaign.run(first, SHARE, failure -> System.out.println(failure.headline()));
    assertTrue(
        campaign.passed(),
        () -> campaign.summary()
            + campaign.failures().stream()
                .limit(3)
                .map(Failure::report)
                .collect(Collectors.joining("\n")));
  }
}
