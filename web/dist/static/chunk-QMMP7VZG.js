import{H as o}from"/static/chunk-ZYAM4V2I.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
