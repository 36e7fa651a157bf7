import{a as o}from"/static/chunk-6CWVB5JW.js";import"/static/chunk-PEDZW5R7.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-YWTS6NV2.js";export{o as KeepOffer};
