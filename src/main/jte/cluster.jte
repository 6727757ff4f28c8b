@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param Report report
@param ClusterReport cluster
@param int index
!{var colours = ClusterColour.of(cluster);}
<details id="c${index}" class="cluster ${colours.get(0).kebab()}" data-health="${String.join(" ", colours.stream().map(ClusterColour::kebab).toList())}" open="${colours.get(0).compareTo(ClusterColour.CLEAN) < 0}">
<summary>
  <h3>${Wording.title(report, cluster)}</h3>
  <span class="muted">${HtmlReport.joined(cluster.type().kebab(), cluster.version(), cluster.platform())}</span>
  <span class="tally">${HtmlReport.tally(cluster)}</span>
</summary>
@for(Finding cause : cluster.causes())
  <article data-rule="${cause.rule()}" data-mode="${cause.remedy() == null ? "" : cause.remedy().mode().kebab()}">
  <div class="diagnosis">
  @template.finding(cluster, cause)
  @for(Finding symptom : cluster.symptomsOf(cause))
    <div class="symptom">@template.finding(cluster, symptom)</div>
  @endfor
  </div>
  @if(cause.remedy() != null)
    @template.remedy(cause.remedy())
  @endif
  </article>
@endfor
<footer class="muted">
  @for(var unchecked : Wording.uncheckedByReason(cluster).entrySet())
    <details><summary>${Words.count(unchecked.getValue().size(), "rule")} not checked: ${unchecked.getKey()}</summary><code>${String.join(", ", unchecked.getValue())}</code></details>
  @endfor
  <p>${HtmlReport.joined("Read at " + cluster.readAt(), cluster.management(), cluster.folder())}</p>
</footer>
</details>
