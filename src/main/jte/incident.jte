@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
@param PageEntry.OfIncident entry
@param boolean open
!{Incident incident = entry.incident();}
<details id="${entry.anchor()}" class="entry incident ${entry.urgency().kebab()}" open="${open}">
<summary>
  <span class="who"><h3>${entry.name()}</h3>@if(entry.isNew()) <span class="new">new</span>@endif
  <span class="facts">@for(ClusterColour colour : ClusterColour.values())@if(entry.count(colour) > 0)<span class="mark ${colour.kebab()}">${entry.count(colour)} ${colour.word()}</span> @endif@endfor${entry.hubBesideName()}</span></span>
  <span class="gist"><span class="cause">${entry.cause()}</span><span class="fix">${Advice.of(incident.remedy().summary()).brief()}</span></span>
</summary>
<article>
  <div class="diagnosis">
    <h4><span class="badge ${incident.severity().kebab()}">${incident.severity().kebab()}</span> ${entry.cause()}</h4>
    <p class="where">${Wording.where(incident)} · <code>${incident.id()}</code></p>
    <ul>@for(String line : incident.evidence())<li>@template.advice(Advice.inEvidence(line))</li>@endfor</ul>
  </div>
  @template.remedy(incident.remedy())
</article>
<div class="members">
  @if(!entry.inside().isEmpty())
    @template.folded(items = entry.inside().stream().map(member -> @`@template.cluster(page, member, false)`).toList(), first = HtmlReport.FIRST_LINES)
  @endif
  @if(!entry.elsewhere().isEmpty())
    <p>With other trouble too: @for(var member : entry.elsewhere())<a class="mark ${member.colour().kebab()}" href="#${member.anchor()}">${member.name()}, ${member.colour().word()}</a> @endfor</p>
  @endif
</div>
</details>
