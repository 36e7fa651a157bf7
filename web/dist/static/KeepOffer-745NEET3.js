import{a as o}from"/static/chunk-CWEUNTCS.js";import"/static/chunk-PMQP4CF3.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-MWK5T3KU.js";export{o as KeepOffer};
