package io.hcpreconciler.report.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.faults.KnownFaults;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          See them: kubectl -n a get pods,jobs            | See them:          | kubectl -n a get pods,jobs
          kubectl uncordon a                              | ~~                 | kubectl uncordon a
          One: two: journalctl -u kubelet                 | One: two:          | journalctl -u kubelet
          Then: oc patch cm a -p '{"a": "b; `c`"}'        | Then:              | oc patch cm a -p '{"a": "b; `c`"}'
          Look: oc get 'a'\\''b: oc delete c'             | Look:              | oc get 'a'\\''b: oc delete c'
          Then: kubectl label node NODE remote-           | Then:              | kubectl label node NODE remote-
          Run `ip route`, then `ceph status`.             | Run ip route, then ceph status. | ip route + ceph status
          Drop `finalizers`.                              | Drop finalizers.   | ~~
          kubectl logs needs an agent, so go to the node. | kubectl logs needs an agent, so go to the node. | ~~
          Look: oc get a; rm b                            | Look: oc get a; rm b | ~~
          Run `oc get $(id)`.                             | Run oc get $(id).  | ~~
          A lone ` stays                                  | A lone ` stays     | ~~
          """)
  void commandsAreSetApartFromTheWords(String line, String words, String commands) {
    Advice advice = Advice.of(line);

    assertThat(String.join("", advice.parts())).isEqualTo(words);
    assertThat(String.join(" + ", advice.commands())).isEqualTo(commands);
  }

  @Test
  void noKnownFaultHidesACommandInItsWords() {
    Pattern command = Pattern.compile("\\b(kubectl|oc|aws|az|etcdctl|journalctl|virtctl) [a-z-]");
    assertThat(KnownFaults.BUILT_IN.reported().stream().flatMap(fault -> fault.advice().stream()))
        .filteredOn(command.asPredicate())
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(Advice.of(line.replaceAll("\\$\\{[^}]*}", "x")).commands())
                    .as(line)
                    .isNotEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "Runbook: https://example.com/a#b,        https://example.com/a#b",
    "Runbook: javascript:alert(1),            ''",
    "It logs Runbook: https://example.com/a,  ''",
    "Runbook: https://example.com/a and more, ''"
  })
  void onlyARunbookIsALink(String line, String address) {
    assertThat(Advice.runbookIn(line).orElse("")).isEqualTo(address);
  }

  @Test
  void aRemarkIsNoPartOfTheCommand() {
    assertThat(Advice.toRun("hcp-reconciler fix 'a   # b'   # the owner's source"))
        .isEqualTo(
            new Advice(
                List.of("Run (the owner's source):"), List.of("hcp-reconciler fix 'a   # b'")));
    assertThat(Advice.toRun("hcp-reconciler fix 'a   # b'").commands())
        .containsExactly("hcp-reconciler fix 'a   # b'");
  }

  @Test
  void ofEvidenceOnlyOurOwnUndoIsACommand() {
    assertThat(Advice.inEvidence("Its log says `oc delete ns a`: oc delete ns b").commands())
        .isEmpty();
    assertThat(
            Advice.inEvidence("To take back all the patches of that run: hcp-reconciler undo 7")
                .commands())
        .containsExactly("hcp-reconciler undo 7");
  }
}
