@import io.hcpreconciler.finding.*
@param HtmlReport page
@param ClusterReport cluster
@param Finding finding
<p class="where"><code>${finding.rule()}</code> · ${Wording.where(finding)} · <code>${finding.fingerprint()}</code></p>
@if(finding.waived() != null)
  <p>Waived: ${finding.waived()}</p>
@endif
@if(!finding.nodes().isEmpty())
  <figure class="nodes" aria-label="Which nodes can take a replica">
    @for(var zone : NodeBox.byZone(finding.nodes()).entrySet())
      <div class="${zone.getKey().isEmpty() ? "zone" : "zone named"}">
        @if(!zone.getKey().isEmpty())
          <small class="muted">${zone.getKey()}</small>
        @endif
        @for(NodeBox box : zone.getValue())
          <div class="node ${box.state().kebab()}"><b>${box.names()}</b><em>${box.verdict()}</em><span>${box.reason()}</span></div>
        @endfor
      </div>
    @endfor
  </figure>
@endif
!{var evidence = page.evidence(cluster, finding);}
@if(!evidence.isEmpty())
  <ul>@for(String line : evidence)<li>@template.advice(Advice.inEvidence(line))</li>@endfor</ul>
@endif
@for(Finding other : cluster.relatedTo(finding))
  <p class="muted">May be connected: ${other.message()}</p>
@endfor
