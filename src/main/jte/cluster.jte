@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param Report report
@param ClusterReport cluster
@param int index
!{var colours = ClusterColour.of(cluster);}
<details id="c${index}" class="cluster ${ClusterColour.tone(cluster)}" data-health="${cluster.health().kebab()}" data-colours="${String.join(" ", colours.stream().map(ClusterColour::kebab).toList())}" open="${!colours.isEmpty() && !Wording.hasOnlyIncidents(report, cluster)}">
<summary>
  <h3>${Wording.title(report, cluster)}</h3>
  <span class="badge ${cluster.health().kebab()}">${Wording.health(cluster)}</span>
  <span class="muted">${HtmlReport.joined(cluster.type().kebab(), cluster.version(), cluster.platform())}</span>
  <span class="tally">${HtmlReport.tally(cluster)}</span>
</summary>
@for(Finding cause : cluster.causes())
  <article data-rule="${cause.rule()}" data-mode="${cause.remedy() == null ? "" : cause.remedy().mode().kebab()}">
  <div class="diagnosis">
  !{Incident incident = report.incidentOf(cause).orElse(null);}
  @if(incident != null)
    <h4><span class="badge ${cause.severity().kebab()}">${cause.severity().kebab()}</span> ${cause.message()}: see <a href="#i${incident.id()}">${Wording.name(report, incident)}</a></h4>
  @else
    @template.finding(cluster, cause)
    !{var symptoms = cluster.symptomsOf(cause);}
    @if(!symptoms.isEmpty())
      <details class="symptoms" open="${symptoms.size() <= 3}"><summary class="muted">${Words.count(symptoms.size(), "symptom")}</summary>
      @for(Finding symptom : symptoms)
        <div class="symptom">@template.finding(cluster, symptom)</div>
      @endfor
      </details>
    @endif
  @endif
  </div>
  @if(Wording.ownRemedy(report, cause).isPresent())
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
