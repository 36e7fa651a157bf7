import{H as o}from"/static/chunk-YWTS6NV2.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
