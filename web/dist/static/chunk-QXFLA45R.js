import{B as o}from"/static/chunk-W7ECNTCG.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
