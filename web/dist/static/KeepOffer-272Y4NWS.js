import{a as o}from"/static/chunk-PMKF3QAB.js";import"/static/chunk-S6RFTHWF.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-JGKLS665.js";export{o as KeepOffer};
