import{B as o}from"/static/chunk-HHK5GYOQ.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
