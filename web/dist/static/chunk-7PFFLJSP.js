import{G as o}from"/static/chunk-4P7LG7UG.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
