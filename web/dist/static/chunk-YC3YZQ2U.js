import{H as o}from"/static/chunk-GL2HA5F2.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};
